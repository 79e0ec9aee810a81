import { protocols } from '../../engine/protocols/protocols';
import { leaveProtocol } from '../../state/protocol';
import { useSession } from '../../state/session';
import { useView } from '../../state/view';
import css from './shell.module.css';

/** Outside Papers, says so while a paper's settings are in force. */
export function ProtocolBanner() {
  const preset = useView(({ settings }) => settings.preset);
  const dataset = useSession((session) => session.dataset);
  if (preset === 'advice' || !dataset) return null;
  return (
    <p className={css.protocolBanner}>
      These are the settings of {protocols[preset].label}, with untuned models and no regard for time.{' '}
      <button type="button" className="link" onClick={() => leaveProtocol(dataset)}>
        Use the default settings
      </button>
    </p>
  );
}
