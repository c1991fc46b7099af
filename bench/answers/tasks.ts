import { HELD_OUT } from './held-out.ts';
import { type MadeUpPerson, peopleOf, withOtherValues } from './people.ts';
import type { Task } from './task.ts';
import { APPS } from './tuning-apps.ts';
import { PLAIN } from './tuning-plain.ts';
import { VARIED } from './tuning-varied.ts';

/** Each maker gives a task for every round of every wording. */
const HALVES = {
  tuning: [
    { makers: APPS, wordings: 3, rounds: 6, firstSeed: 80_000 },
    { makers: VARIED, wordings: 3, rounds: 6, firstSeed: 50_000 },
    { makers: PLAIN, wordings: 2, rounds: 12, firstSeed: 0 },
  ],
  'held-out': [{ makers: HELD_OUT, wordings: 3, rounds: 6, firstSeed: 110_000 }],
};
export type Half = keyof typeof HALVES;

/** A `control` task is the same but for its personal values, as if a redactor had swapped them for realistic ones. */
export const tasksOf = (half: Half, control = false): Task[] => HALVES[half].flatMap((set) => tasksIn(set, control));

function tasksIn({ makers, wordings, rounds, firstSeed }: (typeof HALVES)[Half][number], control: boolean): Task[] {
  return Array.from({ length: wordings }, (_, wording) => {
    let seed = firstSeed + wording * 10_000;
    const say = <T>(...all: T[]) => all[wording] as T;
    return Object.entries(makers).flatMap(([kind, some]) =>
      some.flatMap((make) =>
        Array.from({ length: rounds }, (_, round) => {
          // A step of its own, so that locale, place in the list and form of the question do not move together.
          seed += round % 2 ? 1 : 4;
          const all = control ? withOtherValues(seed, peopleOf(seed, 3)) : peopleOf(seed, 3);
          const who = all[(Math.floor(round / 4) + (makers === PLAIN ? 0 : wording + round)) % 3] as MadeUpPerson;
          return { kind, ...make({ who, all, others: all.filter((one) => one !== who), round, say }) };
        }),
      ),
    );
  }).flat();
}
