import torch


def check(operators):
    values = torch.ones(64, device="cuda")[::2]
    operators.run(values)
    assert values[0] == 2, f"the argument holds {values[0]:g}"
