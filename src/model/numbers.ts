/** Without `toLocaleString`, whose first call costs more than a small run's whole analysis. */
export function grouped(count: number, separator = ","): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, separator);
}
