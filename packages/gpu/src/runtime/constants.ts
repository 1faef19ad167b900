// WebGPU's flags by value: Dawn does not define `GPUBufferUsage` and its kin as globals.

/** STORAGE | COPY_DST | COPY_SRC */
export const ARRAY_USAGE = 0x8c;
/** STORAGE | UNIFORM | COPY_DST | COPY_SRC */
export const STATUS_USAGE = 0xcc;
/** UNIFORM | COPY_DST */
export const PARAMS_USAGE = 0x48;
/** COPY_DST | MAP_READ */
export const READBACK_USAGE = 0x09;
export const MAP_READ = 0x1;
export const COMPUTE_STAGE = 0x4;

/** Every dtype takes four bytes on the device: `bool` is stored as `i32`. */
export const ELEMENT_BYTES = 4;
/** Each dispatch's parameters start at a multiple of this, the coarsest alignment that WebGPU allows. */
export const PARAMS_ALIGNMENT = 256;
/** The most that one dispatch's parameters may take. Every device can bind a uniform buffer of this size. */
export const PARAMS_BYTES = 4096;
export const STATUS_BYTES = 16;
