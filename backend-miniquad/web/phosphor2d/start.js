// Loads a game and starts it. miniquad's gl.js must have run first: it defines the globals `canvas`,
// `gl`, `importObject`, `wasm_exports` and `wasm_memory`.

import * as bridge from "./bridge.js";
import * as display from "./display.js";
import * as files from "./files.js";
import * as input from "./input.js";
import * as notices from "./notices.js";
import * as run from "./run.js";
import * as saves from "./saves.js";
import * as sound from "./sound.js";

/** What `phosphor2d_protocol` returns in the matching version of the crate. */
const PROTOCOL = 2;
/** Sites add these to links, and the launcher would refuse them as unknown flags. */
const TRACKING = /^(utm_.*|fbclid|gclid|msclkid)$/;

/**
 * Runs the game at the address `wasm`, with the flags in `query`. `assets` is the address of a list
 * of the files to fetch from the `assets` folder beside it.
 */
export async function start({ wasm, assets, query = "" }) {
  run.setState("loading");
  notices.clear();
  notices.say("Loading…");
  try {
    const flags = [...new URLSearchParams(query)].filter(([name]) => !TRACKING.test(name));
    const replays = flags.filter(([name]) => name === "replay").map(([, path]) => files.fetchFile(path));
    const [module] = await Promise.all([compile(wasm), assets && files.fetchAssets(assets), ...replays]);
    await link(module, flags.map(toArgument));
    notices.clear();
    run.main();
    // Closing the tab would lose the recording.
    if (run.isRunning() && flags.some(([name]) => name === "record" || name === "capture")) {
      run.onEnd(notices.button("End the run", () => run.call("phosphor2d_request_close")));
    }
  } catch (error) {
    notices.clear();
    run.fail(`cannot start the game: ${error.message}`);
  }
}

function toArgument([name, value]) {
  if (name === "") return value;
  return value === "" ? `--${name}` : `--${name}=${value}`;
}

async function compile(address) {
  const response = await files.request(address);
  // Compiling during the download needs a type that not every server sends.
  const typed = response.headers.get("Content-Type") === "application/wasm";
  return typed ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
}

// gl.js has a loader too, but it cannot wait for files, and it tells nobody of a failure.
async function link(module, commandLine) {
  const imports = {
    env: { ...importObject.env, ...display.overrides, run_animation_loop: loop },
    phosphor2d: {
      ...bridge.imports,
      ...display.imports,
      ...files.imports,
      ...input.imports,
      ...notices.imports,
      ...run.imports,
      ...saves.imports,
      ...sound.imports,
      argument: bridge.replying((index) => commandLine[index]),
      random: () => crypto.getRandomValues(new Uint32Array(1))[0],
    },
  };
  for (const { module: source, name } of WebAssembly.Module.imports(module)) {
    if (source.includes("wbindgen")) throw new Error("one of its crates needs wasm-bindgen, which is not supported");
    // miniquad declares more of GL than gl.js has. That matters only if it is called.
    (imports[source] ??= {})[name] ??= () => {
      throw new Error(`the page has no function ${source}.${name}`);
    };
  }
  const { exports } = await WebAssembly.instantiate(module, imports);
  if (exports.phosphor2d_protocol?.() !== PROTOCOL) {
    throw new Error("it was not built with the version of phosphor2d-miniquad that this page came from");
  }
  wasm_exports = exports;
  wasm_memory = exports.memory;
}

// In place of gl.js's loop, which cannot stop, and its listeners, which lose some keys and releases.
function loop() {
  input.listen();
  run.everyFrame((seconds) => {
    display.fit((width, height) => run.call("resize", width, height));
    run.call("frame");
    sound.afterFrame(seconds);
  });
}
