import torch


def check(operators):
    values, result = torch.ones(2, 32, device="cuda")
    # The first round loads the kernels, which may wait for the device.
    for _ in range(2):
        operators.run(values, result)
        torch.full((32,), 7.0, device="cuda")
        torch.cuda.synchronize()
    assert result[0] == 2, f"the result is {result[0]:g}"
