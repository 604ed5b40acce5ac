import torch


def check(operators):
    values = torch.ones(32, device="cuda")
    torch.full((1,), 100.0, device="cuda")
    result = operators.run(values).item()
    assert result == 32, f"the sum is {result:g}"
