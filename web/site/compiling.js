// Standing in for one call of createComputePipeline. src/shell/web/compiling.rs says why.

/** @typedef {{ createComputePipelineAsync(descriptor: object): Promise<object> }} Device */

/** @param {(device: Device, descriptor: object) => object} standIn */
function standInOnce(standIn) {
  const { prototype } = Reflect.get(globalThis, "GPUDevice");
  const own = prototype.createComputePipeline;
  prototype.createComputePipeline = function (/** @type {object} */ descriptor) {
    prototype.createComputePipeline = own;
    return standIn(this, descriptor);
  };
}

/** Makes the next call compile in the background, and gives its pipeline. What the call itself gives is of no use. */
export function divertNextPipeline() {
  return new Promise((resolve) =>
    standInOnce((device, descriptor) => {
      resolve(device.createComputePipelineAsync(descriptor));
      return {};
    }),
  );
}

/** @param {object} pipeline What the next call is to give. */
export function supplyNextPipeline(pipeline) {
  standInOnce(() => pipeline);
}
