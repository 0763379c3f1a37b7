/** A limit on a rate that lets a burst through. Each call tells whether there was one more left. */
export function allowance(most: number, refillMs: number) {
  let [left, atMs] = [most, performance.now()];
  return () => {
    [left, atMs] = [Math.min(most, left + (performance.now() - atMs) / refillMs), performance.now()];
    return left >= 1 && Boolean(left--);
  };
}
