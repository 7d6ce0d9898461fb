/** A failure that the user can act on. Its message is one sentence with the cause and the fix. */
export class Problem extends Error {}

/**
 * Runs a script, showing a Problem without a stack trace.
 * @param {() => Promise<unknown>} script Its result, when a number, is the exit status.
 */
export async function main(script) {
  try {
    const status = await script();
    if (typeof status === "number") process.exitCode = status;
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    console.error(error.message);
    process.exitCode = 1;
  }
}
