"""bert-base-chinese as int8 on ONNX Runtime."""
