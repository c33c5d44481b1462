data { int N; vector[N] y; }
parameters {
  vector[N] level; real drift; real<lower=-1, upper=1> phi; real<lower=0> sd_level; real<lower=0> sd_y;
}
model {
  drift ~ std_normal(); sd_level ~ normal(0, 2); sd_y ~ normal(0, 2);
  level[1] ~ normal(0, 10);
  level[2:N] ~ normal(drift + phi * level[1:N - 1], sd_level);
  y ~ normal(level, sd_y);
}
