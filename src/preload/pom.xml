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
  <artifactId>clockbench-preload</artifactId>
  <packaging>pom</packaging>
  <name>clockbench preload library</name>
  <description>A library for LD_PRELOAD that gives a whole process precise, cheap time where the clock is slow.</description>

  <properties>
    <checkout>${project.basedir}/../..</checkout>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <id>library</id>
            <phase>compile</phase>
            <goals><goal>run</goal></goals>
            <configuration>
              <target>
                <exec executable="bash" os="Linux" failonerror="true">
                  <arg file="${checkout}/src/build/compile-preload"/>
                  <arg file="${checkout}/target"/>
                </exec>
              </target>
            </configuration>
          </execution>
          <execution>
            <!-- A processor with no compiler here has no library, and so no artifact. -->
            <id>attach</id>
            <phase>package</phase>
            <goals><goal>run</goal></goals>
            <configuration>
              <target xmlns:if="ant:if">
                <property name="x86" location="${checkout}/target/linux-x86_64/libclockbench-preload.so"/>
                <property name="arm" location="${checkout}/target/linux-aarch64/libclockbench-preload.so"/>
                <available property="has.x86" file="${x86}"/>
                <available property="has.arm" file="${arm}"/>
                <attachartifact if:set="has.x86" file="${x86}" classifier="linux-x86_64" type="so"/>
                <attachartifact if:set="has.arm" file="${arm}" classifier="linux-aarch64" type="so"/>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
