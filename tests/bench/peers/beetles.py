"""python beetles.py JOB.json: random-walk Metropolis as a NumPy loop. Prints iterations a second."""

import json
import sys
import time
from pathlib import Path

import numpy as np

job = json.loads(Path(sys.argv[1]).read_text())
doses, killed, exposed = (np.array(job[name], float) for name in ("doses", "killed", "exposed"))
alive = exposed - killed


def log_posterior(theta):
    mu, log_sigma, log_m1 = theta
    m1 = np.exp(log_m1)
    log_p = -m1 * np.logaddexp(0, (mu - doses) * np.exp(-log_sigma))
    prior = -((mu - 2) ** 2) / 200 + (log_m1 - m1) / 4 - 4.000008 * log_sigma
    return killed @ log_p + alive @ np.log1p(-np.exp(log_p)) + prior - np.exp(-2 * log_sigma) / 1000


began = time.process_time()
count = job["iterations"]
random = np.random.default_rng(job["seed"])
steps = random.normal(0, np.sqrt(job["variances"]), (count, 3))
thresholds = np.log(random.random(count))
draws = np.empty((count, 3))
theta = np.array(job["start"])
height = log_posterior(theta)
for i in range(count):
    proposal = theta + steps[i]
    proposed = log_posterior(proposal)
    if thresholds[i] < proposed - height:
        theta, height = proposal, proposed
    draws[i] = theta
print(count / (time.process_time() - began))
