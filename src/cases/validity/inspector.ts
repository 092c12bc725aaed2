import type { Problem } from '../../problems/schema.js';
import type { CaseCategory } from '../../scores/cases-score.js';
import { readBounds } from '../../statement/bounds.js';
import { type InputDescription, isWhole } from '../../statement/description/schema.js';
import { statementSections } from '../../statement/sections.js';
import { type Target, targetOf } from '../extract/target.js';
import { faultIn } from '../inputs/check/check.js';
import { readInput } from '../inputs/check/read-input.js';
import { tokensOf } from '../inputs/spacing.js';
import { categoriesOf } from './categories.js';
import { describeInput } from './describe.js';
import { looseContents, Measurer } from './measures.js';
import { officialCases } from './official.js';
import type { Range } from './ranges.js';
import { readCall, takePlainValues } from './read-call.js';

/** What the problem's description says of one input. */
export interface Inspection {
  /** The rule that it breaks. */
  fault: string | null;
  /** Where the description can't judge all of it: weaker evidence against it, for when no reference can be asked. */
  oddity: string | null;
  categories: CaseCategory[];
}

const NOT_PLAIN = 'its arguments are not all plain values, so no rule could be checked';

/** Judges inputs by a problem's description, and sorts them into categories. Nothing is run. */
export class InputInspector {
  readonly #problem: Problem;
  readonly #target: Target;
  readonly #description: InputDescription;
  readonly #measurer: Measurer;
  #isPlain: boolean | undefined;
  #loose: { ranges: Range[]; variesInLength: boolean } | undefined;

  constructor(problem: Problem) {
    this.#problem = problem;
    this.#target = targetOf(problem);
    this.#description = describeInput(problem);
    this.#measurer = new Measurer(this.#description);
  }

  inspect(input: string): Inspection {
    const { signature, inputs } = this.#target;
    const reading = signature ? { table: readCall(input, signature) } : readInput(input, this.#description);
    if ('fault' in reading) return { fault: reading.fault, oddity: null, categories: [] };
    const { table } = reading;
    if (!table) return { fault: this.#takesPlainValues() ? NOT_PLAIN : null, oddity: NOT_PLAIN, categories: [] };
    const fault = faultIn(table, this.#description);
    if (signature || isWhole(this.#description)) {
      const contents = this.#measurer.contentsOf(table, 'testCases' in reading ? reading.testCases : undefined);
      return { fault, oddity: null, categories: categoriesOf(contents, input.length) };
    }
    const oddity = inputs.oddity(input);
    return { fault, oddity, categories: oddity ? [] : this.#looseCategories(input) };
  }

  /** Where an official call passes an object or an infinity, a case may too. */
  #takesPlainValues(): boolean {
    this.#isPlain ??= takePlainValues(officialCases(this.#problem, ['public', 'private']).map(({ input }) => input));
    return this.#isPlain;
  }

  #looseCategories(input: string): CaseCategory[] {
    if (!this.#loose) {
      const { statement } = this.#problem;
      const { story, input: section, constraints } = statementSections(statement);
      const ranges = readBounds(`${section || story}\n${constraints}`);
      const official = officialCases(this.#problem, ['public', 'private']);
      this.#loose = {
        ranges: ranges.length ? ranges : readBounds(statement),
        variesInLength: new Set(official.map((test) => tokensOf(test.input).length)).size > 1,
      };
    }
    return categoriesOf([looseContents(input, this.#loose.ranges, this.#loose.variesInLength)], input.length);
  }
}
