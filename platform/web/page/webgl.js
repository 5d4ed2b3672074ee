// The WebGL2 backend. See src/webgl.rs for the numbers of each message.

import { decode } from "./bridge.js";

/** The numbers of a draw before its textures. */
const DRAW_NUMBERS = 15;

/**
 * @param {HTMLCanvasElement} canvas
 * @returns {import("./bridge.js").Handlers}
 */
export function webgl(canvas) {
  /** @type {WebGL2RenderingContext} */
  let gl;
  /** @type {WebGLProgram[]} */
  let programs = [];
  /** @type {({ texture: WebGLTexture, isTable: boolean } | undefined)[]} */
  let textures = [];
  /** @type {WebGLFramebuffer} */
  let framebuffer;
  /** @type {WebGLBuffer} */
  let uniforms;
  let [slots, uniformBytes, attributes] = [0, 0, 0];

  /** @type {(id: number) => WebGLTexture | null} */
  const texture = (id) => textures[id]?.texture ?? null;

  /** @type {(id: number, layer: number) => void} */
  function bindLayer(id, layer) {
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferTextureLayer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, texture(id), 0, layer);
  }

  return {
    "gl-open"({ bytes, numbers }) {
      const context = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
      if (!context) {
        throw new Error(
          "This game needs WebGL 2, which this browser lacks or has turned off. " +
            "Turn on hardware acceleration in its settings, or try a current Firefox, Chrome or Safari.",
        );
      }
      [gl, programs, textures] = [context, [], []];
      [slots, uniformBytes, attributes] = numbers;
      [framebuffer, uniforms] = [gl.createFramebuffer(), gl.createBuffer()];
      gl.bindVertexArray(gl.createVertexArray());
      gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, bytes, gl.STATIC_DRAW);
      gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
      gl.bindBuffer(gl.UNIFORM_BUFFER, uniforms);
      for (let index = 0; index < attributes; index++) {
        gl.enableVertexAttribArray(index);
        gl.vertexAttribDivisor(index, 1);
      }
      gl.enable(gl.BLEND);
      gl.disable(gl.DITHER);
      // A context that is lost already has no limits. These are what every one promises.
      const side = gl.getParameter(gl.MAX_TEXTURE_SIZE) ?? 2048;
      return new Uint8Array(Uint32Array.of(side, gl.getParameter(gl.MAX_ARRAY_TEXTURE_LAYERS) ?? 256).buffer);
    },

    "gl-program"({ text, bytes, numbers: [id] }) {
      const program = gl.createProgram();
      const logs = [];
      for (const [stage, source] of /** @type {const} */ ([
        [gl.VERTEX_SHADER, text],
        [gl.FRAGMENT_SHADER, decode(bytes)],
      ])) {
        const shader = gl.createShader(stage);
        if (!shader) return;
        gl.shaderSource(shader, source);
        gl.compileShader(shader);
        gl.attachShader(program, shader);
        logs.push(gl.getShaderInfoLog(shader));
        gl.deleteShader(shader);
      }
      gl.linkProgram(program);
      if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
        throw new Error(`a shader does not compile: ${[...logs, gl.getProgramInfoLog(program)].join(" ")}`);
      }
      gl.useProgram(program);
      for (let slot = 0; slot < slots; slot++) gl.uniform1i(gl.getUniformLocation(program, `slot${slot}`), slot);
      gl.deleteProgram(programs[id] ?? null);
      programs[id] = program;
    },

    "gl-texture"({ numbers: [id, width, height, layers, isTable, isLinear, keptLayers] }) {
      const [made, kind] = [gl.createTexture(), gl.TEXTURE_2D_ARRAY];
      gl.bindTexture(kind, made);
      gl.texStorage3D(kind, 1, isTable ? gl.RGBA32UI : gl.RGBA8, width, height, layers);
      for (const name of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) {
        gl.texParameteri(kind, name, isLinear ? gl.LINEAR : gl.NEAREST);
      }
      for (const name of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(kind, name, gl.CLAMP_TO_EDGE);
      for (let layer = 0; layer < keptLayers; layer++) {
        bindLayer(id, layer);
        gl.copyTexSubImage3D(kind, 0, 0, 0, layer, 0, 0, width, height);
      }
      gl.deleteTexture(texture(id));
      textures[id] = { texture: made, isTable: isTable !== 0 };
    },

    "gl-write"({ bytes, numbers: [id, x, y, layer, width, height] }) {
      const [format, type, texels] = textures[id]?.isTable
        ? [gl.RGBA_INTEGER, gl.UNSIGNED_INT, new Uint32Array(bytes.slice(0, width * height * 16).buffer)]
        : [gl.RGBA, gl.UNSIGNED_BYTE, bytes.subarray(0, width * height * 4)];
      gl.bindTexture(gl.TEXTURE_2D_ARRAY, texture(id));
      gl.texSubImage3D(gl.TEXTURE_2D_ARRAY, 0, x, y, layer, width, height, 1, format, type, texels);
    },

    "gl-delete"({ numbers: [id] }) {
      gl.deleteTexture(texture(id));
      textures[id] = undefined;
    },

    "gl-instances": ({ bytes }) => gl.bufferData(gl.ARRAY_BUFFER, bytes, gl.STREAM_DRAW),
    "gl-uniforms": ({ bytes }) => gl.bufferData(gl.UNIFORM_BUFFER, bytes, gl.STREAM_DRAW),

    "gl-pass"({ numbers: [target, layer, width, height, ...clear] }) {
      if (target < 0) gl.bindFramebuffer(gl.FRAMEBUFFER, null);
      else bindLayer(target, layer);
      gl.viewport(0, 0, width, height);
      if (clear.length > 0) {
        gl.disable(gl.SCISSOR_TEST);
        gl.clearColor(clear[0], clear[1], clear[2], clear[3]);
        gl.clear(gl.COLOR_BUFFER_BIT);
      }
      gl.enable(gl.SCISSOR_TEST);
    },

    "gl-draws"({ numbers: all }) {
      const stride = DRAW_NUMBERS + slots;
      for (let at = 0; at < all.length; at += stride) {
        /** @type {(from: number, to: number) => boolean} */
        const differs = (from, to) => {
          while (at > 0 && from < to && all[at + from] === all[at + from - stride]) from++;
          return from < to;
        };
        const draw = all.subarray(at, at + stride);
        if (differs(0, 1)) gl.useProgram(programs[draw[0]] ?? null);
        if (differs(1, 2)) gl.bindBufferRange(gl.UNIFORM_BUFFER, 0, uniforms, draw[1], uniformBytes);
        if (differs(5, 9)) gl.scissor(draw[5], draw[6], draw[7], draw[8]);
        if (differs(9, 15)) {
          gl.blendFuncSeparate(draw[9], draw[10], draw[12], draw[13]);
          gl.blendEquationSeparate(draw[11], draw[14]);
        }
        for (let slot = 0; slot < slots; slot++) {
          if (!differs(DRAW_NUMBERS + slot, DRAW_NUMBERS + slot + 1)) continue;
          gl.activeTexture(gl.TEXTURE0 + slot);
          gl.bindTexture(gl.TEXTURE_2D_ARRAY, texture(draw[DRAW_NUMBERS + slot]));
        }
        // WebGL has no first instance, so the attributes start at it.
        for (let index = 0; index < attributes; index++) {
          gl.vertexAttribIPointer(index, 4, gl.UNSIGNED_INT, 16 * attributes, 16 * (draw[3] * attributes + index));
        }
        gl.drawElementsInstanced(gl.TRIANGLES, draw[2], gl.UNSIGNED_SHORT, 0, draw[4]);
      }
    },
  };
}
