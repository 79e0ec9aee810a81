import { protocolCaveats } from '../../reports/remarks';
import { useAnalysis } from './analysis';

export function ProtocolCaveats() {
  return protocolCaveats(useAnalysis().study).map((text) => (
    <p key={text} className="aside">
      {text}
    </p>
  ));
}
