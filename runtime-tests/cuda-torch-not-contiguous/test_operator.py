import torch


def check(operators):
    result = operators.run(torch.arange(64.0, device="cuda")[::2])
    assert result[1] == 4, f"the second element is {result[1]:g}"
