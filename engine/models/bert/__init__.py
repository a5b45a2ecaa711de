"""A fine-tuned BERT, as int8 on ONNX Runtime."""
