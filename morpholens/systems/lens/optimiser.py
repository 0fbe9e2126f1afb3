"""AdamW over all of a network's weights as one vector, in mixed precision."""

import torch
from torch import Tensor, nn

MOMENTUM_STEP, VARIANCE_STEP = 0.1, 0.02


def fast_dtype(device: torch.device) -> torch.dtype:
    """bfloat16 where the processor multiplies it natively."""
    native = device.type == "cpu" and torch.backends.mkldnn.is_available() and torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if native else torch.float32


class Optimiser:
    """Written out because torch.optim takes a second to import its compiler: a good part of a small run."""

    def __init__(self, network: nn.Module, weight_decay: float) -> None:
        self.network, self.weight_decay = network, weight_decay
        self.exact = nn.utils.parameters_to_vector(network.parameters()).detach()
        self.dtype = fast_dtype(self.exact.device)
        self.weights = list(network.to(self.dtype).parameters())
        self.parts = [
            part.view_as(weight)
            for part, weight in zip(self.exact.split([w.numel() for w in self.weights]), self.weights, strict=True)
        ]
        self.momentum, self.variance = torch.zeros_like(self.exact), torch.zeros_like(self.exact)
        self.steps = 0

    def step(self, loss: Tensor, rate: float) -> None:
        self.steps += 1
        gradient = torch.cat([part.flatten() for part in torch.autograd.grad(loss, self.weights)]).float()
        gradient /= gradient.dot(gradient).sqrt().clamp(min=1)
        self.momentum.lerp_(gradient, MOMENTUM_STEP)
        self.variance.lerp_(gradient.square_(), max(VARIANCE_STEP, 1 / self.steps))
        self.exact.mul_(1 - rate * self.weight_decay)
        self.exact.addcdiv_(self.momentum, (self.variance + 1e-16).sqrt_(), value=-rate)
        self._update_network()

    def finish(self) -> None:
        """Leave the network in full precision."""
        self.weights = list(self.network.float().parameters())
        self._update_network()

    @torch.no_grad()
    def _update_network(self) -> None:
        for weight, part in zip(self.weights, self.parts, strict=True):
            weight.copy_(part)
