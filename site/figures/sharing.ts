import type { Control } from '../controls/control.ts';

/** What joins the figures that have one control in common. */
export interface Channel {
  /** Undefined until the first of them is on the page. */
  value: unknown;
  listeners: ((value: unknown) => void)[];
}

const channels = new Map<Control<unknown>, Channel>();

/** A control that is not `shared` gets a channel that nobody else is on. */
export function channelOf(control: Control<unknown>): Channel {
  const channel = channels.get(control) ?? { value: undefined, listeners: [] };
  if (control.shared) channels.set(control, channel);
  return channel;
}
