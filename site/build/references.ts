/** The two course texts, and the form of a reference to each. */
const texts = [
  { course: 'Econ 413R', form: /^(§\d+(\.\d+)*|Exercise \d+(\([a-z]\))?)$/ },
  { course: 'STK4021', form: /^Problem \d+(\([a-z]\))?$/ },
];

export function courseOf(reference: string): string | undefined {
  return texts.find(({ form }) => form.test(reference))?.course;
}

/** Such as "Econ 413R §4.4, Exercise 4". */
export function cite(references: string[]): string {
  return texts
    .map(({ course }) => ({ course, own: references.filter((one) => courseOf(one) === course) }))
    .filter(({ own }) => own.length > 0)
    .map(({ course, own }) => `${course} ${own.join(', ')}`)
    .join(' · ');
}
