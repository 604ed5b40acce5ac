import torch


def check(operators):
    result = operators.run(torch.ones(64, device="cuda")[::2])
    assert result[0] == 2, f"the result is {result[0]:g}"
