import '@fontsource-variable/inter/wght.css';
import './shared/styles/shared.css';
import { createRoot } from 'react-dom/client';
import { syncAddress } from '../state/address';
import { keepForOffline } from '../state/offline';
import { syncDataset } from '../state/library/open';
import { App } from './shell/App';

syncDataset();
syncAddress();
keepForOffline();
createRoot(document.getElementById('root')!).render(<App />);
