/** An error in the student's code. Lines count from 1. */
export interface CodeError {
  message: string;
  line?: number | undefined;
}

/**
 * The page may not evaluate text, so the code goes into the worker's own script. It comes first and
 * starts on line 1, which makes the browser's line numbers the student's.
 */
export function workerScript(code: string, runtime: string): string {
  return `self.studentCode = function () { 'use strict'; {${code}\n}};\n${runtime}`;
}

function lineCount(code: string): number {
  return code.split('\n').length;
}

/** The innermost frame of a stack trace that lies within the code. */
export function lineOfStack(stack: string, code: string): number | undefined {
  return [...stack.matchAll(/:(\d+):\d+\)?$/gm)]
    .map(([, line]) => Number(line))
    .find((line) => line <= lineCount(code));
}

/** A parser that runs past the end of the code has met brackets that do not pair. */
export function syntaxError(message: string, line: number, code: string): CodeError {
  return line <= lineCount(code)
    ? { message: message.replace(/^(Uncaught )?(SyntaxError: )?/, ''), line }
    : {
        message: 'The code ends unexpectedly. Check that every bracket has its partner.',
        line: lineCount(code),
      };
}
