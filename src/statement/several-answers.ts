const SEVERAL_ANSWERS = [
  /\b(?:print|output|return)\s+any\b(?!\s+(?:extra|other|additional|leading|trailing|spaces?)\b)/i,
  /\b(?:find|give|display)\s+any\s+(?:such|valid|suitable|possible|optimal|one|of them)\b/i,
  /\b(?:print|output|return)\b[^.]{0,40}\bone of the (?:possible|valid|suitable|optimal)\b/i,
  /\bif there (?:are|is|exists?) (?:several|multiple|many|more than one)\b[^.]{0,120}\b(?:any|arbitrary|whichever)\b/i,
  /\bany (?:one )?of (?:them|these|those)\b[^.]{0,20}\b(?:accepted|do|fine|correct|allowed)\b/i,
  /\bany (?:valid|correct|such|optimal|possible) \w+ (?:will be|is|are) (?:accepted|considered correct|fine)/i,
  /\b(?:print|output|return|printed|listed)\b[^.]{0,120}\bin (?:any|(?:an )?arbitrary) order\b/i,
];
/** Sentences that give a freedom which the comparison already grants, or that take one away. */
const NO_FREEDOM = /\b(?:any|arbitrary) (?:case|register)\b|\b(?:not|n't|never) (?:print|output|return|find) any\b/gi;

/** Whether the statement accepts more than one output although the problem has no checker to recognise them. */
export function seemsToAllowSeveralAnswers(problem: { statement: string; checker?: object }): boolean {
  if (problem.checker) return false;
  const statement = problem.statement.replace(/\s+/g, ' ').replace(NO_FREEDOM, '');
  return SEVERAL_ANSWERS.some((pattern) => pattern.test(statement));
}
