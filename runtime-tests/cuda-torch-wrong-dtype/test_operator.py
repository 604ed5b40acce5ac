import torch


def check(operators):
    result = operators.run(torch.tensor([7, 8], device="cuda")).item()
    assert result == 8, f"the second element is {result:g}"
