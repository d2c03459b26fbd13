const times = (length, make) => Array.from({ length }, (_, n) => make(n));

/** What `check` might report of a shop with one flaw in every answer and a wrong price, made from a report with one finding. */
export function checkOfAShop(report) {
  const [run] = report.runs;
  const finding = (check, level, message, rest) => ({
    ...run.findings[0],
    ...{ check, level, message, cause: message, occurrences: 2, advice: undefined, ...rest },
  });
  const header = finding('house/header-sent', 'error', 'A header is missing.', { advice: 'Send the header.' });
  const price = finding('handoff/shown-price-charged', 'error', 'For "Espresso", the page says €16.90.');
  const odd = times(20, (n) => finding('house/members-plain', 'warning', `Member ${n} is odd.`));
  const reason = 'Set shop.restricted in the config.';
  const probe = (name, findings, rest) => ({
    ...{ ...run, name, findings, probing: true, ok: findings.length === 0, faults: [], detail: undefined },
    checks: [...new Map(findings.map(({ check, level }) => [check, level === 'error' ? 'failed' : 'warned']))].map(
      ([id, status]) => ({ id, status }),
    ),
    ...rest,
  });
  const unplayed = (name, untested) => probe(name, [], { untested, exchanges: [], steps: [] });
  const audit = {
    sources: ['checkout', 'page'],
    products: [
      {
        title: 'Espresso',
        cells: [
          { text: '€18.90', status: 'agrees' },
          { text: '€16.90', status: 'differs' },
        ],
      },
      { title: 'Grinder', cells: [null, { text: '€1,049.00', status: 'unsure' }] },
    ],
    matched: 1,
  };
  const runs = [
    probe('Probe 0', [header, price], { audit }),
    probe('Probe 1', [header]),
    probe('Probe 2', [header]),
    probe('Probe 3', [header, ...odd]),
    ...times(2, (n) => unplayed(`Locked ${n}`, { reason, offered: true })),
    ...times(3, (n) => unplayed(`Other ${n}`, { reason: 'The profile offers no carts.', offered: false })),
  ];
  runs[1].checks.push({ id: 'ucp/totals-add-up', status: 'untested', reason });
  return { ...report, runs, leftOpen: [{ resource: 'checkout', id: 'chk_1', reason: 'was answered with HTTP 405' }] };
}
