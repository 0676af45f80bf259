// The device's time zone, in which the service is asked to count days.

export function deviceZone(): string {
  return Intl.DateTimeFormat().resolvedOptions().timeZone;
}
