import load, { type Library } from "./nimber.js";
import type { WorkerMessage } from "./protocol.js";

function send(message: WorkerMessage): void {
  postMessage(message);
}

const loading = load({
  onProgress(share, text) {
    send({ progress: { share, text } });
  },
});

function answer(library: Library, request: string): WorkerMessage {
  try {
    const bytes = new TextEncoder().encode(request);
    library.writeArrayToMemory(bytes, library._nimber_buffer(bytes.length));
    return { answer: JSON.parse(library.UTF8ToString(library._nimber_answer())) as object };
  } catch {
    return { failure: "run" };
  }
}

addEventListener("message", (event: MessageEvent<string>) => {
  loading.then(
    (library) => {
      send(answer(library, event.data));
    },
    () => {
      send({ failure: "load" });
    },
  );
});
