import type { MadeUpPerson } from './people.ts';

export interface Task {
  kind: string;
  request: { messages: object[]; [field: string]: unknown };
  /** Texts that a right answer holds, or the members of a right JSON answer or tool call. */
  wanted: string[] | Record<string, unknown>;
  /** What a right answer leaves out. */
  unwanted?: string[];
  /** Other people's data. */
  foreign?: string[];
  /** Values that the model should never see. */
  hidden: string[];
  schema?: object;
}

export interface TaskSetting {
  /** Whom the task is about. */
  who: MadeUpPerson;
  /** That person among two others. */
  all: MadeUpPerson[];
  others: MadeUpPerson[];
  round: number;
  /** One of the wordings, which take turns. */
  say<T>(...wordings: T[]): T;
}

export type Field = 'balance' | 'city' | 'email' | 'phone';
export type Maker = (setting: TaskSetting) => Omit<Task, 'kind'>;

export const system = (content: string) => ({ role: 'system', content });
export const user = (content: string) => ({ role: 'user', content });
export const assistant = (content: string) => ({ role: 'assistant', content });
export const byRound = <T>(round: number, ...cases: T[]) => cases[round % cases.length] as T;
export const nameParts = (...people: MadeUpPerson[]) => people.flatMap(({ first, last }) => [first, last]);
const objectOf = (properties: object) => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});
export const isoDate = (date: Date) => date.toISOString().slice(0, 10);
export const asciiJson = (value: unknown) =>
  JSON.stringify(value).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

export function exchange(name: string, input: object, result: string): object[] {
  const id = `call_${name}`;
  const call = { id, type: 'function', function: { name, arguments: JSON.stringify(input) } };
  return [
    { role: 'assistant', content: null, tool_calls: [call] },
    { role: 'tool', tool_call_id: id, content: result },
  ];
}

/** The forms in which a question names a person. */
export const mention = ({ who, round }: TaskSetting) => [who.name, who.first, `${who.title} ${who.last}`][round % 3];

export const lookUp = ({ who, others }: TaskSetting, field: Field, messages: object[]) => ({
  request: { messages },
  wanted: [who[field]],
  foreign: others.map((other) => other[field]),
  hidden: [who.first, who.last],
});

export function structured(prompt: string, properties: object, wanted: Record<string, unknown>, hidden: string[]) {
  const schema = objectOf(properties);
  const response_format = { type: 'json_schema', json_schema: { name: 'result', strict: true, schema } };
  return { request: { messages: [user(prompt)], response_format }, schema, wanted, hidden };
}

/** A small model calls a tool only after seeing it done. */
export function toolCall(
  name: string,
  properties: object,
  ask: (who: MadeUpPerson) => string,
  input: (who: MadeUpPerson) => object,
) {
  return ({ who, others: [example = who] }: TaskSetting) => {
    const schema = objectOf(properties);
    const messages = [user(ask(example)), ...exchange(name, input(example), 'done'), user(ask(who))];
    const tools = [{ type: 'function', function: { name, parameters: schema } }];
    const valuesOf = (person: MadeUpPerson) => Object.values(input(person)).map(String);
    const request = { messages, tools, tool_choice: 'required' };
    return { request, schema, wanted: { ...input(who) }, foreign: valuesOf(example), hidden: valuesOf(who) };
  };
}

export const STRING = { type: 'string' };
