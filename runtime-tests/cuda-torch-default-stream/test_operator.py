import torch


def check(operators):
    values = torch.zeros(32, device="cuda")
    with torch.cuda.stream(torch.cuda.Stream()):
        # The first round loads the kernels, which may wait for the device.
        for value in (0, 21):
            torch.cuda.synchronize()
            torch.cuda._sleep(500_000_000)
            result = operators.run(values.fill_(value))
    torch.cuda.synchronize()
    assert result[0] == 42, f"the result is {result[0]:g}"
