data { int N; int K; matrix[N, K] Y; matrix[K, K] R; }
transformed data {
  vector[K] centre = (rep_row_vector(1.0 / N, N) * Y)';
  matrix[K, K] scatter = R + crossprod(Y - rep_matrix(centre', N));
}
parameters { vector[K] mu; cov_matrix[K] Omega; }
model {
  mu ~ normal(0, 5);
  // With K + 1 degrees of freedom, the Wishart prior has no determinant.
  target += (N * (log_determinant_spd(Omega) - quad_form(Omega, mu - centre)) - sum(scatter .* Omega)) / 2;
}
