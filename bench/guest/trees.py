# SPDX-License-Identifier: BSD-2-Clause
"""Trains boosted trees with XGBoost, and prints their error."""

import numpy
import xgboost

features = numpy.random.default_rng(1).random((5000, 20))
labels = features[:, 0] * features[:, 1] + features[:, 2]
data = xgboost.DMatrix(features, labels)
print(xgboost.train({"max_depth": 5, "seed": 1}, data, 30).eval(data))
