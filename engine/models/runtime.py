"""Opens ONNX models."""

import errno
import os
from contextlib import suppress
from functools import cache
from pathlib import Path

from zhtypo.system.native import native_imports

with native_imports():
    import onnxruntime


def open_model(path: Path, threads: int = 1) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    # Otherwise its threads go on using the processor for a while after each run.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    # Or each model keeps an arena of its own, and asks it for a new size with each input length.
    _register_arena()
    options.add_session_config_entry("session.use_env_allocators", "1")
    options.enable_mem_pattern = False
    return _open(str(path), options)


@cache
def _register_arena() -> None:
    arena, default = onnxruntime.OrtAllocatorType.ORT_ARENA_ALLOCATOR, -1
    with suppress(RuntimeError):  # The program that uses us has registered its own.
        onnxruntime.create_and_register_allocator(
            onnxruntime.OrtMemoryInfo("Cpu", arena, 0, onnxruntime.OrtMemType.DEFAULT),
            onnxruntime.OrtArenaCfg(0, default, default, default),
        )


def pack_model(source: bytes, target: Path) -> None:
    """Saves a model, with its weights also laid out for this processor in a file beside it.

    Processes then share those, where each would lay out its own. On another kind of processor the
    model still works, and they do that.
    """
    options = onnxruntime.SessionOptions()
    options.optimized_model_filepath = str(target)
    # The higher levels write nodes that are for this processor alone.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    for key, value in {
        "optimized_model_external_initializers_file_name": f"{target.name}.bin",
        "optimized_model_external_initializers_min_size_in_bytes": "1024",
        "save_external_prepacked_constant_initializers": "1",
    }.items():
        options.add_session_config_entry(f"session.{key}", value)
    try:
        _open(source, options)
    except onnxruntime.capi.onnxruntime_pybind11_state.Fail as error:
        if "Failed to write" not in str(error):
            raise
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)) from error


def _open(model: str | bytes, options: onnxruntime.SessionOptions) -> onnxruntime.InferenceSession:
    # For a program that imported ONNX Runtime before us, and for builds that trace to Windows.
    onnxruntime.disable_telemetry_events()
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
