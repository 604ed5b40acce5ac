import torch


def check(operators):
    result = operators.run(torch.ones(5, device="cuda")[1:]).item()
    assert result == 4, f"the sum is {result:g}"
