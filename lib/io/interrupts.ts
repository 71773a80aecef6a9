export const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

let unfinished = 0;

/** Ends the process as the signal would have, unless something else is there to handle it. */
function passOn(signal: NodeJS.Signals): void {
  stopListening();
  if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
}

function stopListening(): void {
  for (const signal of STOP_SIGNALS) process.off(signal, passOn);
}

function finishOne(): void {
  unfinished--;
  if (unfinished === 0) stopListening();
}

/** Lets short, synchronous work finish before an interrupt ends the process. */
export function withoutInterrupts<T>(work: () => T): T {
  stopListening();
  for (const signal of STOP_SIGNALS) process.on(signal, passOn);
  unfinished++;
  try {
    return work();
  } finally {
    // Node reads signals once in each turn of its event loop, so a whole turn must pass.
    setImmediate(() => setImmediate(finishOne));
  }
}
