"""Opens ONNX models."""

from pathlib import Path

from zhtypo.system.native import native_imports

with native_imports():
    import onnxruntime


def open_model(path: Path, threads: int = 1) -> onnxruntime.InferenceSession:
    # For a program that imported ONNX Runtime before us, and for builds that trace to Windows.
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    # Otherwise its threads go on using the processor for a while after each run.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
