#pragma once

// Include this before any of Boost.Math, which then returns NaN, infinity or its best value where
// it would throw or assert. A policy object would not do: Boost's root finders ignore it, and
// their messages link in 100 KB of locale code.
#define BOOST_DISABLE_ASSERTS
#define BOOST_MATH_DOMAIN_ERROR_POLICY ignore_error
#define BOOST_MATH_POLE_ERROR_POLICY ignore_error
#define BOOST_MATH_OVERFLOW_ERROR_POLICY ignore_error
#define BOOST_MATH_ROUNDING_ERROR_POLICY ignore_error
#define BOOST_MATH_EVALUATION_ERROR_POLICY ignore_error
