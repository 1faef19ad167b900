// These two are installed only by those who want their rows, so their types are not here.
declare module "numpy-ts";
declare module "onnxruntime-node";
