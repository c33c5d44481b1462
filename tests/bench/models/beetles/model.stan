data { int N; vector[N] w; array[N] int y; array[N] int n; }
transformed data { vector[N] dead = to_vector(y); vector[N] alive = to_vector(n) - dead; }
parameters { real mu; real lsig; real lm1; }
model {
  real m1 = exp(lm1);
  vector[N] lg = m1 * log_inv_logit((w - mu) * exp(-lsig));
  mu ~ normal(2, 10);
  target += dot_product(dead, lg) + dot_product(alive, log1m_exp(lg))
          + 0.25 * lm1 - m1 / 4 - 2 * 2.000004 * lsig - exp(-2 * lsig) / 1000;
}
