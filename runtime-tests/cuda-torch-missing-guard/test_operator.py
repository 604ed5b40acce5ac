import torch


def check(operators):
    result = operators.run(torch.ones(32, device=torch.cuda.device_count() - 1))
    torch.cuda.synchronize()
    assert result[0] == 2, f"the result is {result[0]:g}"
