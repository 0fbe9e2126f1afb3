"""Muon (Jordan and others, 2024) for the hidden layers and AdamW for the rest, in mixed precision."""

import torch
from torch import Tensor, nn

MOMENTUM_STEP, VARIANCE_STEP = 0.1, 0.02
HIDDEN_LAYERS = ("rightward", "leftward", "decoder", "query", "mix")
MATRIX_STEP = 0.2  # the size of a hidden weight's step: about what Adam's comes to, so one learning rate serves both
POLYNOMIAL, ITERATIONS = (3.4445, -4.775, 2.0315), 4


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
        self.momentum, self.variance, self.direction = (torch.zeros_like(self.exact) for _ in range(3))
        self.parts = self._per_weight(self.exact)
        self.matrices = [
            (momentum, direction)
            for (name, _), momentum, direction in zip(
                network.named_parameters(),
                self._per_weight(self.momentum),
                self._per_weight(self.direction),
                strict=True,
            )
            if name.startswith(HIDDEN_LAYERS) and momentum.dim() == 2
        ]
        self.steps = 0

    def step(self, loss: Tensor, rate: float) -> None:
        self.steps += 1
        gradient = torch.cat([part.flatten() for part in torch.autograd.grad(loss, self.weights)]).float()
        gradient /= gradient.dot(gradient).sqrt().clamp(min=1)
        self.momentum.lerp_(gradient, MOMENTUM_STEP)
        self.variance.lerp_(gradient.square_(), max(VARIANCE_STEP, 1 / self.steps))
        torch.div(self.momentum, (self.variance + 1e-16).sqrt_(), out=self.direction)
        for momentum, direction in self.matrices:
            direction.copy_(_orthogonalised(momentum, self.dtype)).mul_(MATRIX_STEP * max(momentum.shape) ** 0.5)
        self.exact.mul_(1 - rate * self.weight_decay).add_(self.direction, alpha=-rate)
        self._update_network()

    def finish(self) -> None:
        """Leave the network in full precision."""
        self.weights = list(self.network.float().parameters())
        self._update_network()

    def _per_weight(self, vector: Tensor) -> list[Tensor]:
        parts = vector.split([weight.numel() for weight in self.weights])
        return [part.view_as(weight) for part, weight in zip(parts, self.weights, strict=True)]

    @torch.no_grad()
    def _update_network(self) -> None:
        for weight, part in zip(self.weights, self.parts, strict=True):
            weight.copy_(part)


def _orthogonalised(matrix: Tensor, dtype: torch.dtype) -> Tensor:
    """With every singular value moved towards 1, so that rare patterns are learned as quickly as common ones."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonalised(matrix.T, dtype).T
    linear, cubic, quintic = POLYNOMIAL
    result = (matrix / (matrix.norm() + 1e-12)).to(dtype)
    for _ in range(ITERATIONS):
        square = result @ result.T
        result = torch.addmm(
            result, torch.addmm(square, square, square, beta=cubic, alpha=quintic), result, beta=linear
        )
    return result
