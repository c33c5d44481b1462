data { int N; int J; int K; array[N] int g; matrix[N, K] X; array[N] int y; }
parameters { vector[J] a; vector[K] b; real mu; real<lower=0> sigma; }
model {
  mu ~ normal(0, 5); sigma ~ std_normal(); b ~ normal(0, 2); a ~ normal(mu, sigma);
  y ~ poisson_log_glm(X, a[g], b);
}
