# SPDX-License-Identifier: BSD-2-Clause
"""networks.py regression|cnn|rnn: trains a small PyTorch model, and prints its loss."""

import sys

import torch
from torch import nn


class Recurrent(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.cells = nn.LSTM(16, 24, batch_first=True)
        self.output = nn.Linear(24, 1)

    def forward(self, images: torch.Tensor) -> torch.Tensor:
        return self.output(self.cells(images[:, 0])[0][:, -1])


torch.manual_seed(1)
model = {
    "regression": lambda: nn.Sequential(nn.Flatten(), nn.Linear(256, 1)),
    "cnn": lambda: nn.Sequential(nn.Conv2d(1, 8, 3), nn.ReLU(), nn.MaxPool2d(2), nn.Flatten(), nn.Linear(392, 1)),
    "rnn": Recurrent,
}[sys.argv[1]]()
images = torch.randn(64, 1, 16, 16)
targets = images[:, 0, -1, :4].sum(1, keepdim=True)

for _ in range(12):
    loss = nn.functional.mse_loss(model(images), targets)
    model.zero_grad()
    loss.backward()
    with torch.no_grad():
        for weights in model.parameters():
            weights -= 0.002 * weights.grad
    print(loss.item())
