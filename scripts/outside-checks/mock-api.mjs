// A stand-in for the Messages API: node mock-api.mjs <port> <log>. It asks for the skill that the prompt names, then ends.
import fs from 'node:fs';
import http from 'node:http';
import { text } from 'node:stream/consumers';

const [port, log] = process.argv.slice(2);

http
  .createServer(async (request, response) => {
    const body = await text(request);
    if (!/^\/v1\/messages(\?|$)/.test(request.url)) return void response.writeHead(404).end();
    fs.appendFileSync(log, `${body}\n`);
    const skill = body.includes('"tool_result"') ? undefined : /Use the skill ([\w-]+)/.exec(body)?.[1];
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of answer(skill)) response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    response.end();
  })
  .listen(Number(port), '127.0.0.1');

function answer(skill) {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const [block, delta] = skill
    ? [
        { type: 'tool_use', id: 'toolu_1', name: 'Skill', input: {} },
        { type: 'input_json_delta', partial_json: JSON.stringify({ skill }) },
      ]
    : [
        { type: 'text', text: '' },
        { type: 'text_delta', text: 'Done.' },
      ];
  return [
    {
      type: 'message_start',
      message: { id: 'msg_1', type: 'message', role: 'assistant', model: 'mock', content: [], usage },
    },
    { type: 'content_block_start', index: 0, content_block: block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: skill ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ];
}
