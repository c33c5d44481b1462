data { int N; vector[N] y; }
parameters { real<lower=0, upper=1> weight; real first; real<lower=0> gap; vector<lower=0>[2] tau; }
model {
  vector[N] low = log1m(weight) + log(tau[1]) / 2 - tau[1] / 2 * square(y - first);
  vector[N] high = log(weight) + log(tau[2]) / 2 - tau[2] / 2 * square(y - (first + gap));
  weight ~ beta(2, 2); first ~ normal(0, 5); gap ~ normal(0, 5); tau ~ gamma(2, 2);
  target += sum(low) + sum(log1p_exp(high - low));
}
