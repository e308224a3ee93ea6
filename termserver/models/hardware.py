"""What torch trains on."""

import torch


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def gains_from_bfloat16(device: torch.device) -> bool:
    """It halves the time on a processor that has the instructions. Others emulate them, many times slower."""
    return device.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
