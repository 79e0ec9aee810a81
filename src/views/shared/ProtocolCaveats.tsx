import { protocolCaveats } from '../../reports/remarks';
import { useWorkbench } from './workbench';

export function ProtocolCaveats() {
  return protocolCaveats(useWorkbench().study).map((text) => (
    <p key={text} className="aside caveat">
      {text}
    </p>
  ));
}
