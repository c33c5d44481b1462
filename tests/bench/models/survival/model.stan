data { int N; int K; matrix[N, K] X; vector[N] followed; vector[N] censored; }
transformed data {
  vector[N] log_t = log(followed);
  vector[N] event = 1 - censored;
  real events = sum(event);
  real event_log_t = dot_product(event, log_t);
  row_vector[K] event_X = event' * X;
}
parameters { real<lower=0> shape; real a; vector[K] b; }
model {
  shape ~ gamma(2, 1); a ~ normal(0, 5); b ~ normal(0, 2);
  target += events * (log(shape) + a) + shape * event_log_t + event_X * b
          - exp(a) * sum(exp(X * b + shape * log_t));
}
