<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>clockbench</groupId>
    <artifactId>clockbench-parent</artifactId>
    <version>1.3.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>clockbench-agent</artifactId>
  <name>clockbench agent</name>
  <description>Points the clock reads of named packages at the coarse clocks.</description>

  <properties>
    <checkout>${project.basedir}/../..</checkout>
    <maven.compiler.release>8</maven.compiler.release>
  </properties>

  <!-- Both are inside the jar. They are optional so that a build which fetches the agent gets nothing else. -->
  <dependencies>
    <dependency>
      <groupId>clockbench</groupId>
      <artifactId>clockbench</artifactId>
      <version>${project.version}</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
      <version>${asm.version}</version>
      <optional>true</optional>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- Otherwise a second build would relocate the first one's jar, and keep its stale copy of the library. -->
          <forceCreation>true</forceCreation>
          <archive>
            <manifest><addDefaultImplementationEntries>true</addDefaultImplementationEntries></manifest>
            <manifestEntries><Premain-Class>clockbench.agent.Agent</Premain-Class></manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals><goal>shade</goal></goals>
            <configuration>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <!-- The jar joins the application's class path, which may hold other releases of both. -->
              <relocations>
                <relocation>
                  <pattern>clockbench.clock</pattern>
                  <shadedPattern>clockbench.agent.clock</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.objectweb.asm</pattern>
                  <shadedPattern>clockbench.agent.asm</shadedPattern>
                </relocation>
              </relocations>
              <filters>
                <filter>
                  <artifact>clockbench:clockbench</artifact>
                  <includes><include>clockbench/**/*.class</include></includes>
                </filter>
                <filter>
                  <artifact>org.ow2.asm:asm</artifact>
                  <includes><include>org/objectweb/asm/*.class</include></includes>
                </filter>
              </filters>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <!-- The library's JNI functions again, under the names of the relocated class. -->
            <id>shim</id>
            <phase>prepare-package</phase>
            <goals><goal>run</goal></goals>
            <configuration>
              <target>
                <exec executable="bash" os="Linux" failonerror="true">
                  <arg file="${checkout}/src/build/compile-shim"/>
                  <arg value="${java.home}"/>
                  <arg file="${checkout}/src/clock/src/main/c"/>
                  <arg file="${project.build.outputDirectory}/clockbench/agent/clock/native"/>
                  <arg value="libclockbench"/>
                  <arg value="-DSHIM_PACKAGE=clockbench_agent_clock"/>
                </exec>
              </target>
            </configuration>
          </execution>
          <execution>
            <id>beside-the-program</id>
            <phase>package</phase>
            <goals><goal>run</goal></goals>
            <configuration>
              <target>
                <copy file="${project.build.directory}/${project.build.finalName}.jar"
                      tofile="${checkout}/target/clockbench-agent.jar" overwrite="true"/>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- Java 8's own classes lack a constant that JSpecify names, and javac's warning of that cannot be turned off. -->
      <id>lint</id>
      <properties>
        <maven.compiler.release/>
        <maven.compiler.source>8</maven.compiler.source>
        <maven.compiler.target>8</maven.compiler.target>
      </properties>
    </profile>
  </profiles>
</project>
