import type { Calls, Progress, Refusal, WorkerMessage } from "./protocol.js";

export class Cancelled extends Error {}

export class Refused extends Error {
  constructor(
    message: string,
    readonly field: string,
  ) {
    super(message);
  }
}

const failures = {
  load: "the engine could not be loaded; reload the page, or try a newer browser",
  run: "the engine stopped, most likely for lack of memory; try something smaller",
};

interface Pending {
  resolve(answer: object): void;
  reject(reason: Error): void;
  onProgress: ((progress: Progress) => void) | undefined;
}

/** A lone surrogate would make the JSON unreadable as UTF-8. */
const wellFormed = (_: string, value: unknown): unknown =>
  typeof value === "string" ? new TextDecoder().decode(new TextEncoder().encode(value)) : value;

/** The library in a worker, which answers calls in the order that they were made. */
export class Engine {
  private worker: Worker | undefined;
  private pending: Pending[] = [];

  call<Type extends keyof Calls>(
    type: Type,
    request: Calls[Type]["request"],
    onProgress?: (progress: Progress) => void,
  ): Promise<Calls[Type]["answer"]> {
    (this.worker ??= this.start()).postMessage(JSON.stringify({ type, ...request }, wellFormed));
    return new Promise((resolve, reject) => this.pending.push({ resolve, reject, onProgress }));
  }

  cancel(): void {
    if (this.pending.length > 0) this.close();
  }

  /** Ending the worker is the only way to stop it without shared memory, which plain file hosts do not allow. */
  close(reason: Error = new Cancelled()): void {
    this.worker?.terminate();
    this.worker = undefined;
    for (const call of this.pending.splice(0)) call.reject(reason);
  }

  private start(): Worker {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onerror = () => {
      if (worker === this.worker) this.take({ failure: "load" });
    };
    worker.onmessage = ({ data }: MessageEvent<WorkerMessage>) => {
      if (worker === this.worker) this.take(data);
    };
    return worker;
  }

  private take(message: WorkerMessage): void {
    if ("progress" in message) {
      this.pending[0]?.onProgress?.(message.progress);
    } else if ("failure" in message) {
      this.close(new Refused(failures[message.failure], ""));
    } else if ("error" in message.answer) {
      const { error, field } = message.answer as Refusal;
      this.pending.shift()?.reject(new Refused(error, field));
    } else {
      this.pending.shift()?.resolve(message.answer);
    }
  }
}
