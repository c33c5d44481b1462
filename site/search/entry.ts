/** A section of a page, as search finds it. */
export interface Entry {
  /** Its address. */
  id: string;
  lesson: string;
  heading: string;
  text: string;
}
