data { int N; int K; matrix[N, K] X; vector[N] y; }
parameters { real a; vector[K] b; real<lower=0> tau; }
model {
  a ~ normal(0, 10); b ~ normal(0, 10); tau ~ gamma(1, 1);
  y ~ normal_id_glm(X, a, b, inv_sqrt(tau));
}
