"""Registers, spills and integer instructions of each kernel. These are the CUDA compiler's counts, not timings.

A kernel goes through naga (HLSL), Slang (CUDA), NVRTC (machine code) and nvdisasm. A graphics driver has a compiler
of its own, which may treat moves, registers and barriers differently.
"""

from __future__ import annotations

import ctypes
import re
import subprocess
import sys
import tempfile
from ctypes import byref, c_char_p, c_size_t, c_void_p
from importlib import metadata
from pathlib import Path

from kernels import Cost, Maker, report, run_helper

# These share the integer pipe, which takes 64 threads a clock in each SM. IMAD goes to another.
INTEGER_PIPE = "LOP3 PLOP3 SHF PRMT SEL ISETP IADD3 LEA MOV IMNMX VIMNMX VIADDMNMX SGXT BMSK".split()


def installed(package: str, pattern: str) -> str:
    return str(next(file.locate() for file in metadata.files(package) or [] if file.match(pattern)))


def strings(texts: list[str]) -> ctypes.Array[c_char_p]:
    return (c_char_p * len(texts))(*(text.encode() for text in texts))


def cuda_of(hlsl: str, folder: Path) -> str:
    threads, entry = re.findall(r"\[numthreads\((\d+), 1, 1\)\]\s*void (\w+)", hlsl)[0]
    source = folder / "shader.hlsl"
    source.write_text(hlsl)
    slang = ctypes.CDLL(installed("slangpy", "libslang-compiler.so*"))
    slang.spCreateSession.restype = slang.spCreateCompileRequest.restype = c_void_p
    slang.spGetDiagnosticOutput.restype = slang.spGetEntryPointSource.restype = c_char_p
    request = c_void_p(slang.spCreateCompileRequest(c_void_p(slang.spCreateSession(None))))
    flags = [str(source), "-entry", entry, "-stage", "compute", "-target", "cuda", "-o", str(folder / "shader.cu")]
    if slang.spProcessCommandLineArguments(request, strings(flags), len(flags)) < 0 or slang.spCompile(request) < 0:
        sys.exit(slang.spGetDiagnosticOutput(request).decode())
    cuda: str = slang.spGetEntryPointSource(request, 0).decode()
    # As a driver would: know the workgroup's size, keep uniforms in a constant bank, and inline everything.
    cuda = cuda.replace("__global__ void", f"__global__ void __launch_bounds__({threads})")
    cuda = re.sub(r"(SLANG_ParameterGroup_\w+)\* (\w+);", r"\1 \2[1];", cuda).replace("__ldg(&", "*(&")
    return re.sub(r"(?m)^__device__ (?=\w+ +\w*_S?\d+\()", "__device__ __forceinline__ ", cuda)


def cubin_of(cuda: str, chip: str) -> tuple[bytes, str]:
    """The machine code, and what the assembler said of it."""
    ctypes.CDLL(installed("nvidia-cuda-nvrtc", "libnvrtc-builtins.so*"))
    nvrtc = ctypes.CDLL(installed("nvidia-cuda-nvrtc", "libnvrtc.so*"))
    program = c_void_p()
    nvrtc.nvrtcCreateProgram(byref(program), cuda.encode(), b"shader.cu", 0, None, None)

    def result(name: str) -> bytes:
        size = c_size_t()
        nvrtc[f"nvrtcGet{name}Size"](program, byref(size))
        buffer = ctypes.create_string_buffer(size.value)
        nvrtc[f"nvrtcGet{name}"](program, buffer)
        return buffer.raw

    flags = [f"-arch={chip}", "-std=c++17", "-w", "--ptxas-options=-v"]
    failed = nvrtc.nvrtcCompileProgram(program, len(flags), strings(flags))
    log = result("ProgramLog").decode()
    return sys.exit(log) if failed else (result("CUBIN"), log)


def listing_of(cubin: bytes, folder: Path) -> str:
    (folder / "shader.cubin").write_bytes(cubin)
    command = [installed("nvidia-cuda-nvdisasm", "bin/nvdisasm"), "--print-code", str(folder / "shader.cubin")]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def main_loop(listing: str) -> list[str]:
    """The opcodes in the longest stretch that a branch jumps back over."""
    opcodes: list[str] = []
    labels: dict[str, int] = {}
    loops: list[list[str]] = []
    for line in listing.splitlines():
        if label := re.fullmatch(r"(\.L\w+):", line):
            labels[label[1]] = len(opcodes)
        elif found := re.match(r"\s+/\*[0-9a-f]+\*/\s+(@\S+ )?(\w+)(?:.*`\((\.L\w+)\))?", line):
            condition, opcode, target = found.groups()
            if opcode == "BRA" and labels.get(target, len(opcodes)) < len(opcodes):
                loops.append([*opcodes[labels[target] :], opcode])
            opcodes.append(opcode)
            # Rare paths lie beyond the exit, and their jumps back are no loops.
            if opcode == "EXIT" and not condition:
                labels.clear()
    return max(loops, key=len)


def compile_for(wgsl: str, chip: str) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        cubin, log = cubin_of(cuda_of(run_helper("hlsl", text=wgsl)[0], Path(folder)), chip)
        listing = listing_of(cubin, Path(folder))
    figures = {
        "registers": int(re.findall(r"Used (\d+) registers", log)[0]),
        "spilled_bytes": int(re.findall(r"(\d+) bytes spill stores", log)[0]),
    }
    return Cost(sum(opcode in INTEGER_PIPE for opcode in main_loop(listing)), figures, listing)


if __name__ == "__main__":
    nvidia = Maker(
        script="benches/nvidia.sh",
        chips=["sm_86", "sm_75", "sm_90"],
        gates="three-input",
        instructions_key="integer_instructions_per_cell",
        compile=compile_for,
    )
    report(nvidia, __doc__)
