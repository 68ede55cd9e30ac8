"""The matrix product in which the parser and the verifier spend most of their time."""

import torch


class Affine(torch.nn.Module):
    """A linear layer whose weights are laid out once for oneDNN, where the processor suits it.

    PyTorch's own product lays them out again for each input, and on AMD leaves AVX-512 unused.
    """

    def __init__(self, weight: torch.Tensor, bias: torch.Tensor | None) -> None:
        super().__init__()
        is_x86 = torch.backends.cpu.get_cpu_capability().startswith("AVX")
        self._packed = is_x86 and torch.backends.mkldnn.is_available()
        self._weight = weight.detach().float().contiguous()
        self._bias = None if bias is None else bias.detach().float().contiguous()
        if self._packed:
            self._weight = torch.ops.mkldnn._reorder_linear_weight(self._weight)

    def forward(self, rows: torch.Tensor) -> torch.Tensor:
        if not self._packed:
            return torch.nn.functional.linear(rows, self._weight, self._bias)
        product: torch.Tensor = torch.ops.mkldnn._linear_pointwise(
            rows, self._weight, self._bias, "none", [], ""
        )
        return product
