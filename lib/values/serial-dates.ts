/** From 1954 to 2119. A number outside these is more likely a mistake than a date. */
const [EARLIEST, LATEST] = [20_000, 80_000];

/** Workbooks from old Macs count their days from 1904, and the others from 1900. */
const DAYS_TO_1904 = 1462;
const DAYS_TO_1970 = 25_569;
const SECONDS_A_DAY = 86_400;

/** A spreadsheet keeps a date as a count of days, which shows when its cell loses its format: 45380 is 2024-03-29. */
export function dayOfSerial(serial: number, is1904 = false): string | undefined {
  if (!(serial >= EARLIEST && serial <= LATEST)) return undefined;
  const seconds = Math.round((serial + (is1904 ? DAYS_TO_1904 : 0) - DAYS_TO_1970) * SECONDS_A_DAY);
  return new Date(1000 * seconds).toISOString().slice(0, 10);
}
