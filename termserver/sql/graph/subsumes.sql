-- Whether a is b or one of its ancestors.
create or replace function subsumes(a text, b text, terminology text default null)
returns boolean
language plpgsql stable parallel safe as $$
declare
    release integer := release_id(terminology);
    above integer := _concept_id(release, a);
    below integer := _concept_id(release, b);
begin
    return (
        select above = below or above = any (n.ancestors)
        from stored_node n
        where n.release_id = release and n.id = below
    );
end
$$;
