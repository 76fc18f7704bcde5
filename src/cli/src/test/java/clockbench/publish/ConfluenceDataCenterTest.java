package clockbench.publish;

import java.util.Map;

/** The same behaviour through Data Center's API, which a token without a user selects. */
class ConfluenceDataCenterTest extends ConfluenceCloudTest {
    @Override
    Map<String, String> environment() {
        return Map.of(Credentials.TOKEN, ConfluenceStandIn.TOKEN);
    }
}
